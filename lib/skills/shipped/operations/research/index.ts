import cite from './cite.json' with { type: 'json' }
import deep2 from './deep.2.json' with { type: 'json' }
import deep from './deep.json' with { type: 'json' }
import news2 from './news.2.json' with { type: 'json' }
import news from './news.json' with { type: 'json' }
import quick2 from './quick.2.json' with { type: 'json' }
import quick from './quick.json' with { type: 'json' }

export const researchFiles = [
  quick,
  deep,
  news,
  cite,
  { ...quick, ...quick2 },
  { ...deep, ...deep2 },
  { ...news, ...news2 },
]
