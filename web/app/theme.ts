export type Theme = 'system' | 'light' | 'dark'

const storageKey = 'retinue.theme'

export function savedTheme(): Theme {
  const theme = localStorage.getItem(storageKey)
  return theme === 'light' || theme === 'dark' ? theme : 'system'
}

export function applyTheme(theme: Theme) {
  document.documentElement.dataset.theme = theme
  localStorage.setItem(storageKey, theme)
}
