/** The built-in agents beside the Chat Agent, in the order of every list. */
export const shippedSlugs = [
  'summarisation',
  'writer_agent',
  'research_agent',
  'fact_checker',
  'data_agent',
  'scribe_agent',
]
