import './packages.css'
import { Markdown } from '../../markdown/markdown.tsx'

export const PackageText = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text is scrolled by keyboard too
  <div className="card package-text" tabIndex={0}>
    <Markdown text={text} breaks={false} />
  </div>
)
