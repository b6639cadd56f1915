import './tool-calls.css'
import { splitHidden } from './split-hidden.ts'

/** Text in which nothing can hide, and which cannot reorder the words around it. */
export const VisibleText = ({ text }: { text: string }) => (
  <bdi>
    {splitHidden(text).map((stretch, index) =>
      stretch.isHidden ? (
        // Stretches never change places, so the index is a sound key.
        <mark key={index} className="hidden-characters" title="Characters that cannot be seen">
          {stretch.text}
        </mark>
      ) : (
        stretch.text
      ),
    )}
  </bdi>
)
