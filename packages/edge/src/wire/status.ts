import type { ErrorCode } from '@dueq/core/errors.ts'

/** The HTTP status of each error. */
export const STATUS = {
  INVALID_ARGUMENT: 400,
  NEWER_FORMAT: 400,
  UNAUTHORIZED: 401,
  NOT_FOUND: 404,
  LEASE_LOST: 409,
  JOB_FAILED: 409,
  CANCELLED: 409,
  CLOSED: 410,
  TOO_LARGE: 413,
  QUEUE_FULL: 429,
  STORAGE: 500,
  INTERNAL: 500,
  OUTCOME_UNKNOWN: 502,
  UNAVAILABLE: 503,
  TIMEOUT: 504,
  STORAGE_FULL: 507,
} as const satisfies Record<ErrorCode, number>
