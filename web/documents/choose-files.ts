export type FileChoice = { multiple?: boolean; accept?: string; onFiles(files: File[]): void }

/** Opens the system's file dialog. */
export function chooseFiles({ multiple = false, accept = '', onFiles }: FileChoice) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple, accept })
  // Safari forgets an input that is not in the page before the choice is made.
  input.hidden = true
  document.body.append(input)
  input.oncancel = () => input.remove()
  input.onchange = () => {
    input.remove()
    if (input.files?.length) onFiles([...input.files])
  }
  input.click()
}
