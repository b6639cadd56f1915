/** What a package can declare today, and Retinue does not act on yet. */
export const notYet = {
  scripts: 'Agents can read scripts, and do not run them yet.',
  egress:
    'Agents cannot reach the network yet. The model is told so, and works from what it is given.',
  tools: 'There is no tool registry yet, so agents do not have these. The model is told so.',
}
