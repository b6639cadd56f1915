/** The tenant that this tab is about. Moving to another one loads the page afresh. */
export const tenantSlug = () => /^\/t\/([^/]+)/.exec(location.pathname)?.[1]
