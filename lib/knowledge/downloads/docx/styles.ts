import { AlignmentType, BorderStyle, type IStylesOptions, LevelFormat, ShadingType } from 'docx'

/** In twentieths of a point, as Word measures. The text is as wide as A4 less its margins. */
export const indentStep = 480
export const textWidth = 9026
/** Word has nine levels of list. */
export const deepestLevel = 8

export const shaded = { type: ShadingType.CLEAR, fill: 'F2F2F2' }
export const thinLine = { style: BorderStyle.SINGLE, size: 4, color: 'BFBFBF' }

const monospace = { font: 'Consolas', size: 20 }
const heading = (size: number, outlineLevel: number) => ({
  run: { size, bold: true, color: '1F2937' },
  paragraph: { outlineLevel, keepNext: true, spacing: { before: 280, after: 100 } },
})

export const styles: IStylesOptions = {
  default: {
    document: { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 140 } } },
    heading1: heading(36, 0),
    heading2: heading(30, 1),
    heading3: heading(26, 2),
    heading4: heading(24, 3),
    heading5: heading(22, 4),
    heading6: heading(22, 5),
    listParagraph: { paragraph: { spacing: { after: 60 } } },
  },
  paragraphStyles: [
    { id: 'Code', name: 'Code', run: monospace, paragraph: { shading: shaded } },
    { id: 'Cell', name: 'Table Text', paragraph: { spacing: { before: 40, after: 40 } } },
    {
      id: 'Quote',
      name: 'Quote',
      run: { color: '4B5563' },
      paragraph: {
        indent: { left: indentStep },
        border: { left: { ...thinLine, size: 18, space: 8 } },
      },
    },
  ],
  characterStyles: [{ id: 'InlineCode', name: 'Inline Code', run: monospace }],
}

/** The levels of a bulleted list, or of a numbered one that counts from `start`. */
export const listLevels = (start?: number) =>
  Array.from({ length: deepestLevel + 1 }, (_, level) => ({
    level,
    start,
    format: start === undefined ? LevelFormat.BULLET : LevelFormat.DECIMAL,
    text: start === undefined ? '•' : `%${level + 1}.`,
    alignment: AlignmentType.START,
    style: { paragraph: { indent: { left: indentStep * (level + 1), hanging: 360 } } },
  }))
