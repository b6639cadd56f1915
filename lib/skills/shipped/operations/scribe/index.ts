import actions from './actions.json' with { type: 'json' }
import decisions from './decisions.json' with { type: 'json' }
import full from './full.json' with { type: 'json' }
import questions from './questions.json' with { type: 'json' }
import summary from './summary.json' with { type: 'json' }

export const scribeFiles = [summary, actions, decisions, questions, full]
