import { Skill } from '../schema.ts'
import summariseExecutive from './summarise.executive.json' with { type: 'json' }

export const shippedSkills = [summariseExecutive].map((file) => Skill.parse(file))
