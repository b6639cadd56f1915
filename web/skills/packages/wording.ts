/** What comes of the things that a package declares. */
export const effects = {
  scripts: 'JavaScript and shell scripts run in a sandbox. Other languages can only be read.',
  egress: 'They join its agent’s hosts. Its scripts reach no others, and none while offline.',
  tools: 'Its agent gets those that are built in or in the registry. Other names are passed over.',
}
