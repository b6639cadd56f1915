import cite from './cite.json' with { type: 'json' }
import deep from './deep.json' with { type: 'json' }
import news from './news.json' with { type: 'json' }
import quick from './quick.json' with { type: 'json' }

export const researchFiles = [quick, deep, news, cite]
