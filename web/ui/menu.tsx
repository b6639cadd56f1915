import './menu.css'
import { Check, Ellipsis, type LucideIcon } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId } from 'react'
import { IconButton } from './button.tsx'

const itemsOf = (menu: HTMLElement) => [...menu.querySelectorAll<HTMLElement>('button:enabled')]

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  if (event.key === 'Tab') return event.currentTarget.hidePopover()

  const items = itemsOf(event.currentTarget)
  const at = items.indexOf(event.target as HTMLElement)
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key]
  if (to === undefined) return
  event.preventDefault()
  items.at(to)?.focus()
}

const triggerLooks = {
  row: { className: 'menu-trigger' },
  button: { className: 'button', 'data-variant': 'secondary' },
}

type MenuProps = {
  label: string
  /** What the opening button shows, in place of an ellipsis. */
  trigger?: ReactNode
  /** `button` is for a trigger that stands among buttons. */
  look?: 'button'
  /** Without a trigger: another icon, and whether a choice is still at work. */
  icon?: LucideIcon
  busy?: boolean
  onOpen?(): void
  children: ReactNode
}

export function Menu(props: MenuProps) {
  const { label, trigger, look, icon = Ellipsis, busy, onOpen, children } = props
  const id = useId()
  const opens = { popoverTarget: id, 'aria-haspopup': 'menu' } as const
  return (
    <>
      {trigger ? (
        <button type="button" {...triggerLooks[look ?? 'row']} title={label} {...opens}>
          {trigger}
        </button>
      ) : (
        <IconButton icon={icon} busy={busy} label={label} size="small" {...opens} />
      )}
      <div
        id={id}
        className="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onToggle={({ newState, currentTarget }) => {
          if (newState !== 'open') return
          itemsOf(currentTarget)[0]?.focus()
          onOpen?.()
        }}
        onKeyDown={moveFocus}
        onClick={(event) => event.currentTarget.hidePopover()}
      >
        {children}
      </div>
    </>
  )
}

type MenuItemProps = {
  icon?: LucideIcon
  danger?: boolean
  disabled?: boolean
  /** Makes the item one of a set of choices. */
  checked?: boolean
  onSelect(): void
  children: ReactNode
}

export function MenuItem(props: MenuItemProps) {
  const { icon: Icon, danger, disabled, checked, onSelect, children } = props
  const role =
    checked === undefined
      ? { role: 'menuitem' }
      : { role: 'menuitemradio', 'aria-checked': checked }
  return (
    <button type="button" {...role} data-danger={danger} disabled={disabled} onClick={onSelect}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
      {checked && <Check />}
    </button>
  )
}
