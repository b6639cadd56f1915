/** `{{name}}` in a template. The editor highlights by the rule that the server fills by. */
export const placeholder = /\{\{\s*([a-zA-Z]\w*)\s*\}\}/g

export const placeholdersOf = (template: string) =>
  new Set(Array.from(template.matchAll(placeholder), ([, name = '']) => name))
