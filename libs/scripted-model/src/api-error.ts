import type { Fault, StatusFault } from './script.js';

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly type: string,
    message: string,
    readonly extras: { headers?: Record<string, string>; errorCode?: string } = {},
  ) {
    super(message);
  }

  toBody(requestId: string): object {
    const { errorCode } = this.extras;
    const details = errorCode === undefined ? undefined : { error_code: errorCode };
    return {
      type: 'error',
      error: { type: this.type, message: this.message, details },
      request_id: requestId,
    };
  }
}

export const invalidRequest = (message: string): ApiError =>
  new ApiError(400, 'invalid_request_error', message);

export const serverError = (message: string): ApiError => new ApiError(500, 'api_error', message);

export const statusFaults: Record<StatusFault, ApiError> = {
  overloaded: new ApiError(529, 'overloaded_error', 'Overloaded'),
  rate_limited: new ApiError(429, 'rate_limit_error', 'This request would exceed your rate limit.', {
    headers: { 'retry-after': '1' },
  }),
  spend_cap: new ApiError(429, 'rate_limit_error', 'Your organization has reached its monthly spend limit.', {
    errorCode: 'enforced_spend_limit_reached',
  }),
  server_error: serverError('Internal server error'),
  invalid_request: invalidRequest('The script declared this request invalid.'),
};

export const isStatusFault = (fault: Fault | undefined): fault is StatusFault =>
  fault !== undefined && fault in statusFaults;
