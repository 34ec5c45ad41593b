/** `.env*`, and `.git` in each spelling that some file system takes for it. */
const ENV_OR_GIT = String.raw`\.env|(\.git|git~1)[. ]*($|[/\\:])`;
const CREDENTIAL_FOLDER = String.raw`\.(ssh|aws|gnupg|kube)(/|$)`;
const CREDENTIAL_FILE = String.raw`(\.(npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|id_(rsa|dsa|ecdsa|ed25519)|kubeconfig)$`;
/** Only as data: `credentials.ts` is code that an architect needs. */
const SECRETS_AS_DATA = String.raw`\.?(secrets?|credentials)(\.[\w-]+|/.+)?\.(json|ya?ml|toml|ini|properties|txt)$`;
const EXTENSION = String.raw`\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)(\.(json|backup))?$`;

const SECRET = new RegExp(
  String.raw`(^|[/\\])(${[ENV_OR_GIT, CREDENTIAL_FOLDER, CREDENTIAL_FILE, SECRETS_AS_DATA].join('|')})|${EXTENSION}`,
  'i',
);
const INVISIBLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;

/** Whether a file of this name usually holds secrets, even where someone committed it. */
export const isSecret = (path: string): boolean => SECRET.test(path.replace(INVISIBLE, ''));
