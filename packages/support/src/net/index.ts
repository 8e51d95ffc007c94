export { authHeaders } from "./auth-headers.ts";
export {
  type Authentication,
  type AuthOptions,
  basicAuthentication,
  createAuthentication,
  tokenAuthentication,
  tokenFileAuthentication,
} from "./authentication.ts";
export { Dialer, type DialLimits, isDialFailure } from "./dialer.ts";
export {
  HttpClient,
  type HttpRequest,
  type HttpResponse,
  type HttpSettings,
  REDIRECT_STATUSES,
} from "./http-client.ts";
export { HttpFailure } from "./http-failure.ts";
export { jsonField, jsonText, parseJson } from "./json.ts";
export type { OAuth2Options } from "./oauth2.ts";
export {
  formatHost,
  type ParsedServiceUrl,
  readServiceUrl,
  type ServiceHost,
  type ServiceUrlRules,
} from "./service-url.ts";
export { readTlsOptions, type TlsOptions, tlsFaultOf, tlsSettings } from "./tls.ts";
