import condense from './condense.json' with { type: 'json' }
import cta from './cta.json' with { type: 'json' }
import expand from './expand.json' with { type: 'json' }
import feature from './feature.json' with { type: 'json' }
import headline from './headline.json' with { type: 'json' }
import social from './social.json' with { type: 'json' }
import subjectLine from './subject-line.json' with { type: 'json' }

export const writeFiles = [headline, social, subjectLine, cta, expand, condense, feature]
