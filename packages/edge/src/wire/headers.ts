/** Shown to pages, since a request with cookies fails outright where they are not allowed. */
export const ALLOW_COOKIES = 'access-control-allow-credentials'
