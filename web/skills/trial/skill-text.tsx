import './trial.css'
import type { ReactNode } from 'react'

/** A prompt or a reply, exactly as it is. */
export const SkillText = ({ children }: { children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text is scrolled by keyboard too
  <pre className="skill-text" tabIndex={0} dir="auto">
    {children}
  </pre>
)
