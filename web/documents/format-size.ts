/** "312 B", "48 KB", "1.5 MB", in the units that the limits are stated in. */
export function formatSize(bytes: number) {
  if (bytes < 1024) return `${bytes} B`
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 1024, 'KB'] : [bytes / 2 ** 20, 'MB']
  return `${amount.toLocaleString('en', { maximumFractionDigits: amount < 10 ? 1 : 0 })} ${unit}`
}
