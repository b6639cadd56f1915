import type { AskedToolCall } from '../../lib/runs/requests/schema.ts'
import { holdsHidden } from '../runs/tool-calls/split-hidden.ts'
import { ToolArguments } from '../runs/tool-calls/tool-arguments.tsx'
import { systemOfTool } from '../runs/tool-calls/tool-looks.ts'
import { Notice, Usd } from '../ui/index.ts'
import { FactList } from './fact-list.tsx'

const whyByDefault = 'It changes something outside Retinue, and such tools ask by default.'

/** A tool call as its approver must see it. No argument is cut, folded or scrolled out of sight. */
export function AskedCall({ call, agentName }: { call: AskedToolCall; agentName: string }) {
  const { name, host, priceUsd, rule, reason } = call
  const facts = {
    Agent: agentName,
    Tool: <code>{name}</code>,
    System: host ? `${systemOfTool(name)}, at ${host}` : systemOfTool(name),
    Price: priceUsd && Number(priceUsd) > 0 && <Usd amount={priceUsd} />,
    'Why it asks': rule ? reason : whyByDefault,
  }
  return (
    <div className="request-work asked-call">
      <FactList facts={facts} />
      <figure>
        <figcaption>Its exact arguments</figcaption>
        <div className="asked-arguments">
          <ToolArguments value={call.arguments} />
        </div>
      </figure>
      {holdsHidden(call.arguments) && (
        <Notice tone="warning">
          The arguments hold characters that cannot be seen or that reorder text. Each is marked
          with its code.
        </Notice>
      )}
    </div>
  )
}
