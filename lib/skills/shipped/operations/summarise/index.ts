import executive from './executive.json' with { type: 'json' }

export const summariseFiles = [executive]
