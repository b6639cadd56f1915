// Plain JavaScript that old versions of Node can still read.

const oldest = { major: 20, minor: 19 }

export function requireSupportedNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > oldest.major || (major === oldest.major && minor >= oldest.minor)) return

  console.error(
    `Retinue needs Node ${oldest.major}.${oldest.minor} or later, and this is ` +
      `${process.versions.node}. Get a newer one from https://nodejs.org.`,
  )
  process.exit(1)
}
