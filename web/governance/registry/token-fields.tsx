import { limits } from '../../../lib/kernel/limits.ts'
import { TextField } from '../../ui/index.ts'

export type TokenDraft = { token: string; expiresOn: string }

export const noToken: TokenDraft = { token: '', expiresOn: '' }

export const credentialOf = ({ token, expiresOn }: TokenDraft) => ({
  token,
  expiresOn: expiresOn || null,
})

type Props = {
  /** Goes before the fields' names. */
  path?: string
  label?: string
  /** The token is `user:password`. */
  isPassword?: boolean
  isOptional?: boolean
  value: TokenDraft
  onChange(value: TokenDraft): void
}

export function TokenFields(props: Props) {
  const { path = '', label = 'Token', isPassword, isOptional, value, onChange } = props
  const form = isPassword ? 'Write it as user:password. ' : ''
  return (
    <div className="token-fields">
      <TextField
        name={`${path}token`}
        label={label}
        type="password"
        autoComplete="new-password"
        required={!isOptional}
        maxLength={limits.tokenChars}
        hint={`${form}It is encrypted, and never shown again or given to a model.`}
        value={value.token}
        onChange={(token) => onChange({ ...value, token })}
      />
      <TextField
        name={`${path}expiresOn`}
        label="Last day (optional)"
        type="date"
        min={new Date().toISOString().slice(0, 10)}
        hint="You are told when it expires."
        value={value.expiresOn}
        onChange={(expiresOn) => onChange({ ...value, expiresOn })}
      />
    </div>
  )
}
