import actions from './actions.json' with { type: 'json' }
import bullet from './bullet.json' with { type: 'json' }
import changelog from './changelog.json' with { type: 'json' }
import detailed from './detailed.json' with { type: 'json' }
import executive from './executive.json' with { type: 'json' }
import glossary from './glossary.json' with { type: 'json' }
import quiz from './quiz.json' with { type: 'json' }
import tldr from './tldr.json' with { type: 'json' }

export const summariseFiles = [
  executive,
  detailed,
  bullet,
  tldr,
  changelog,
  quiz,
  glossary,
  actions,
]
