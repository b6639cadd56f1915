import { useCallback, useLayoutEffect, useRef, useState } from 'react'

const slackPx = 48

const distanceToEnd = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight

/** Keeps the end of a growing transcript in view, unless the reader has gone up to read. */
export function useStickToEnd() {
  const scroller = useRef<HTMLElement>(null)
  const isStuck = useRef(true)
  const [isAway, setIsAway] = useState(false)

  const toEnd = useCallback(() => {
    isStuck.current = true
    scroller.current?.scrollTo(0, scroller.current.scrollHeight)
  }, [])

  useLayoutEffect(() => {
    const box = scroller.current
    const content = box?.firstElementChild
    if (!box || !content) return
    let lastTop = 0
    let lastFirst = content.querySelector('article')
    let lastHeight = 0

    const onScroll = () => {
      const distance = distanceToEnd(box)
      if (box.scrollTop < lastTop && distance > 1) isStuck.current = false
      else if (distance < slackPx) isStuck.current = true
      lastTop = box.scrollTop
      setIsAway(!isStuck.current && distance >= slackPx)
    }
    // What someone has just unfolded should open under their eyes, and not scroll away.
    const onClick = ({ target }: Event) => {
      if ((target as Element).closest('summary, [aria-expanded]')) isStuck.current = false
    }
    const resizes = new ResizeObserver(() => {
      const first = content.querySelector('article')
      const gainedOlder = first !== lastFirst && lastFirst?.isConnected
      if (isStuck.current) toEnd()
      else if (gainedOlder) box.scrollTo(0, lastTop + box.scrollHeight - lastHeight)
      lastFirst = first
      lastHeight = box.scrollHeight
      onScroll()
    })

    resizes.observe(box)
    resizes.observe(content)
    box.addEventListener('scroll', onScroll)
    box.addEventListener('click', onClick)
    return () => {
      resizes.disconnect()
      box.removeEventListener('scroll', onScroll)
      box.removeEventListener('click', onClick)
    }
  }, [toEnd])

  return { scroller, isAway, toEnd }
}
