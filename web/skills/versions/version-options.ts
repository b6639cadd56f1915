/** For a `Select`, newest first. */
export const versionOptions = (latestVersion: number) =>
  Array.from({ length: latestVersion }, (_, age) => ({
    value: String(latestVersion - age),
    label: `Version ${latestVersion - age}${age === 0 ? ' (latest)' : ''}`,
  }))
