import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { templateWarnings } from '../../../../lib/skills/placeholders/schema.ts'
import { Button, Notice } from '../../../ui/index.ts'
import { parameterFor, type StepProps } from '../skill-form.ts'
import { mismatchesOf, renamePlaceholder } from './read-template.ts'

const mostShown = 10

const Mismatch = ({ action, children }: { action?: ReactNode; children: ReactNode }) => (
  <Notice tone="warning" action={action}>
    {children}
  </Notice>
)

/** Where the prompt and the parameters disagree, each with its remedy. */
export function Mismatches({ form, change }: StepProps) {
  const { template, parameters } = form
  const { unknown, unused } = mismatchesOf(form)
  const misspelt = templateWarnings(form).filter(({ field }) => field === 'template')
  // One of each is what a typing mistake leaves, or a parameter that was renamed.
  const [meant] = unknown.length === 1 && unused.length === 1 ? unused : []
  const replace = (from: string, to: string) =>
    change({ template: renamePlaceholder(template, from, to) })
  const declare = (name: string) => change({ parameters: [...parameters, parameterFor(name)] })
  const append = (name: string) =>
    change({ template: `${template.trimEnd()}\n\n{{${name}}}`.trimStart() })

  return (
    <div className="mismatches">
      {unknown.slice(0, mostShown).map((name) => (
        <Mismatch
          key={name}
          action={
            <div className="row">
              {meant && (
                <Button size="small" onClick={() => replace(name, meant)}>
                  Replace with {meant}
                </Button>
              )}
              <Button
                size="small"
                icon={Plus}
                aria-label={`Make it a parameter: ${name}`}
                onClick={() => declare(name)}
              >
                Make it a parameter
              </Button>
            </div>
          }
        >
          <code>{`{{${name}}}`}</code> is not a parameter yet.
        </Mismatch>
      ))}
      {unused.map((name) => (
        <Mismatch
          key={name}
          action={
            <Button
              size="small"
              aria-label={`Add at the end: ${name}`}
              onClick={() => append(name)}
            >
              Add at the end
            </Button>
          }
        >
          The prompt never uses <code>{name}</code>, so its value would not reach the model.
        </Mismatch>
      ))}
      {misspelt.map(({ message }) => (
        <Mismatch key={message}>{message}</Mismatch>
      ))}
    </div>
  )
}
