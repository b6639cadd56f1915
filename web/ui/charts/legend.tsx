import { Link } from 'wouter'

const palette = ['indigo', 'teal', 'amber', 'rose', 'sky', 'lime'] as const

export type Color = (typeof palette)[number] | 'grey' | 'faint' | 'danger'

export const colorAt = (index: number): Color => palette[index] ?? 'faint'

export type Key = { label: string; color: Color; dashed?: boolean; href?: string }

export const Swatch = ({ color, dashed }: Pick<Key, 'color' | 'dashed'>) => (
  <span className="chart-swatch" data-color={color} data-dashed={dashed || undefined} />
)

export function Legend({ keys }: { keys: Key[] }) {
  return (
    <ul className="chart-legend">
      {keys.map((key) => (
        <li key={`${key.color} ${key.label}`}>
          <Swatch {...key} />
          {key.href ? <Link href={key.href}>{key.label}</Link> : <span>{key.label}</span>}
        </li>
      ))}
    </ul>
  )
}
