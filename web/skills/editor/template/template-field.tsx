import './template.css'
import { useId, useRef } from 'react'
import { useFault } from '../../../ui/index.ts'
import { parameterFor, type StepProps } from '../skill-form.ts'
import { MarkedTemplate } from './marked-template.tsx'
import { namesOf } from './read-template.ts'
import { SuggestionList } from './suggestion-list.tsx'
import { useSuggestions } from './use-suggestions.ts'

const example = 'Rate the urgency of this support ticket for the {{team}} team.\n\n{{ticket}}'

/** A text area that lies over a marked copy of its text, which also gives it its height. */
export function TemplateField({ form, change }: StepProps) {
  const { template, parameters } = form
  const id = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  const fault = useFault('template')
  const names = namesOf(parameters)

  function insert(name: string) {
    field.current?.focus()
    // The only way to change a field's text that the browser's Undo can take back.
    document.execCommand('insertText', false, `{{${name}}}`)
  }

  const suggestions = useSuggestions({
    template,
    names,
    onChoose({ name, isNew }, { start, end }) {
      field.current?.setSelectionRange(start, end)
      insert(name)
      if (isNew) change({ parameters: [...parameters, parameterFor(name)] })
    },
  })
  const isSuggesting = suggestions.items.length > 0

  return (
    <div className="field">
      <label htmlFor={id} className="field-label">
        Prompt
      </label>
      <div className="template-field">
        <div className="template-layer template-marks" aria-hidden>
          <MarkedTemplate template={`${template}\n`} parameters={parameters} />
        </div>
        <textarea
          ref={field}
          id={id}
          name="template"
          className="template-layer"
          required
          placeholder={example}
          aria-invalid={fault ? true : undefined}
          aria-describedby={`${id}-note`}
          aria-autocomplete="list"
          aria-controls={isSuggesting ? `${id}-list` : undefined}
          aria-activedescendant={isSuggesting ? `${id}-list-${suggestions.active}` : undefined}
          value={template}
          onChange={({ target }) => {
            change({ template: target.value })
            suggestions.typedAt(target.selectionStart)
          }}
          onSelect={({ currentTarget }) => suggestions.movedTo(currentTarget.selectionStart)}
          onKeyDown={suggestions.onKeyDown}
          onBlur={suggestions.close}
        />
        {isSuggesting && (
          <SuggestionList id={`${id}-list`} template={template} suggestions={suggestions} />
        )}
      </div>
      <p id={`${id}-note`} className={fault ? 'field-fault' : 'field-hint'}>
        {fault ?? 'Type {{ to put in a parameter, or to make a new one.'}
      </p>
      {names.length > 0 && (
        <div className="template-inserts">
          <span className="muted small">Insert at the cursor</span>
          {names.map((name) => (
            <button
              key={name}
              type="button"
              className="placeholder"
              data-tone="accent"
              aria-label={`Insert ${name}`}
              onClick={() => insert(name)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
