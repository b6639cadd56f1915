import citations2 from './citations.2.json' with { type: 'json' }
import citations from './citations.json' with { type: 'json' }
import factual2 from './factual.2.json' with { type: 'json' }
import factual from './factual.json' with { type: 'json' }
import full2 from './full.2.json' with { type: 'json' }
import full from './full.json' with { type: 'json' }
import voice from './voice.json' with { type: 'json' }

export const checkFiles = [
  factual,
  citations,
  voice,
  full,
  { ...factual, ...factual2 },
  { ...citations, ...citations2 },
  { ...full, ...full2 },
]
