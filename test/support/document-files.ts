import { strToU8, zipSync } from 'fflate'

export const zipOf = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))

const schemas = 'http://schemas.openxmlformats.org'

/** Relationships with the ids `r0`, `r1` and so on. */
export const relationsOf = (...targets: [type: string, path: string][]) =>
  `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
    .map(
      ([type, path], at) =>
        `<Relationship Id="r${at}" Type="${schemas}/officeDocument/2006/relationships/${type}" Target="${path}"/>`,
    )
    .join('')}</Relationships>`

/** A chart, then a sheet of `<row>` elements. Styles 1 to 4 are a date, a date with its time, a time and a percentage. */
export const xlsxOf = (rows: string) =>
  zipOf({
    'xl/workbook.xml':
      '<workbook><sheets><sheet name="Chart" r:id="r2"/><sheet name="Data" r:id="r0"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': relationsOf(
      ['worksheet', 'sheet.xml'],
      ['styles', 'styles.xml'],
      ['chartsheet', 'chart.xml'],
    ),
    'xl/styles.xml': `<styleSheet><cellXfs>${[0, 14, 22, 21, 10].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/sheet.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  })

export const docxOf = (body: string) =>
  zipOf({
    'word/document.xml': `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  })

/** A page for each text, and a blank one for an empty text. PDF.js finds the objects by itself. */
export function pdfOf(...pages: string[]) {
  const font = '<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>'
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((text, at) => {
      const content = `BT /F 12 Tf 50 700 Td (${text}) Tj ET`
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources ${font} /Contents ${4 + 2 * at} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ]
    }),
  ]
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('')
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`)
}

/** The header of a PNG, which is all that is read of one. */
export function pngOf(width: number, height: number, sizeBytes = 64) {
  const png = Buffer.alloc(sizeBytes)
  png.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1')
  png.writeUInt32BE(width, 16)
  png.writeUInt32BE(height, 20)
  return png
}
