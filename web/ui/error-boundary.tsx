import { Component, type ReactNode } from 'react'

type Props = { fallback: ReactNode; resetOn?: unknown; children: ReactNode }

/** React offers error boundaries only as classes. */
export class ErrorBoundary extends Component<Props, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError = () => ({ failed: true })

  override componentDidUpdate(previous: Props) {
    if (this.state.failed && previous.resetOn !== this.props.resetOn) {
      this.setState({ failed: false })
    }
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children
  }
}
