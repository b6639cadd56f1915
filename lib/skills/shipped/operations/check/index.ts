import citations from './citations.json' with { type: 'json' }
import factual from './factual.json' with { type: 'json' }
import full from './full.json' with { type: 'json' }
import voice from './voice.json' with { type: 'json' }

export const checkFiles = [factual, citations, voice, full]
