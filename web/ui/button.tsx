import './button.css'
import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Link } from 'wouter'
import { Spinner } from './spinner.tsx'

type Look = {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger'
  size?: 'small'
  icon?: LucideIcon
}

type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean }

export function Button(props: ButtonProps) {
  const { variant = 'secondary', size, icon: Icon, busy, children, onClick, ...rest } = props
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      data-size={size}
      // Disabling a busy button would take the keyboard's focus away from it.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  )
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="ghost" data-square aria-label={label} title={label} {...rest} />
}

export function ButtonLink(props: Look & { href: string; children: ReactNode }) {
  const { variant = 'secondary', size, icon: Icon, href, children } = props
  return (
    <Link href={href} className="button" data-variant={variant} data-size={size}>
      {Icon && <Icon />}
      {children}
    </Link>
  )
}
