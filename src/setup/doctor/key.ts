import type { Session } from '../../check/session.js';
import { pathText } from '../../gate/change.js';
import { readHead } from '../../git/head.js';
import { receiptDemand } from '../../receipts/publish/demand.js';
import { findKey, setKey } from '../../receipts/publish/key.js';
import { nameOfKey } from '../../receipts/publish/sign.js';
import { requireTerms } from '../../receipts/terms.js';
import { type Check, failed, passed } from './check.js';

const name = 'signing key';

/** Where the project asks for receipts, whether this clone's would count. */
export async function checkKey(session: Session): Promise<Check[]> {
  const { git } = session;
  const head = await readHead(git);
  const demand = head && (await receiptDemand(session, 'origin', [head]));
  if (!demand) return [];
  const key = await findKey(git);
  if (!key) return [failed(name, 'no SSH key is named, so pushes go up without a receipt', setKey)];
  const { signers } = await requireTerms(git, demand.commit, demand.commit.slice(0, 12));
  const signer = await nameOfKey(git, key, signers.listing);
  if (signer) return [passed(name, `receipts are signed as ${signer}`)];
  const file = pathText(signers.path);
  return [
    failed(
      name,
      `${file} does not list the key in ${key.setting}, so its receipts count for nothing`,
      `have "EMAIL PUBLIC-KEY" added to ${file} on the default branch, then run: git fetch`,
    ),
  ];
}
