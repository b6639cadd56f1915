import { useAll } from '../api/index.ts'
import { Checkbox, Loaded, Select } from '../ui/index.ts'
import { sortedByName } from './by-name.ts'

type Props = { teamIds: string[]; onChange(teamIds: string[]): void }

/** The first of the ids is the primary team. */
export function TeamPicker({ teamIds, onChange }: Props) {
  const query = useAll('GET /api/teams')
  if (query.data?.length === 0) return null

  const without = (id: string) => teamIds.filter((teamId) => teamId !== id)
  return (
    <Loaded query={query}>
      {(teams) => (
        <>
          <fieldset>
            <legend className="field-label">Teams</legend>
            <div className="check-list">
              {sortedByName(teams).map(({ id, name }) => (
                <Checkbox
                  key={id}
                  label={name}
                  checked={teamIds.includes(id)}
                  onChange={(checked) => onChange(checked ? [...teamIds, id] : without(id))}
                />
              ))}
            </div>
          </fieldset>
          {teamIds.length > 1 && (
            <Select
              name="primaryTeam"
              label="Primary team"
              hint="What they spend is booked to this team."
              value={teamIds[0] ?? ''}
              options={teams
                .filter(({ id }) => teamIds.includes(id))
                .map(({ id, name }) => ({ value: id, label: name }))}
              onChange={(id) => onChange([id, ...without(id)])}
            />
          )}
        </>
      )}
    </Loaded>
  )
}
