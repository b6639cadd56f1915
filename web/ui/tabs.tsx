import './tabs.css'
import { Link } from 'wouter'

type Props = { label: string; tabs: { href: string; label: string; isCurrent: boolean }[] }

/** Each tab has an address of its own, so they are links. */
export function Tabs({ label, tabs }: Props) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ href, label, isCurrent }) => (
        <Link key={href} href={href} aria-current={isCurrent ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  )
}
