import { shortName } from '../artifacts/shared/item-paths';
import { useFormat } from '../i18n/format';
import { lookUp } from '../i18n/strings';
import { useChangeStrings } from './strings';

const namedInASentence = 3;

/** Whether people know the item by its key, as they do `ST-2` and do not `PLAN-1`. */
export const isNumbered = (key: string) => /^(BR|EP|ST|ADR|TK)-\d+$/.test(key);

/** Items as a sentence names them: "ST-2, screen loan and 4 more". */
export function useItemNames(): (keys: string[]) => string {
  const text = useChangeStrings();
  const { list } = useFormat();
  const nameOf = (key: string) => lookUp(text.named, key.split(/[-:]/)[0] ?? '')?.(shortName(key)) ?? key;
  return (keys) => {
    const named = keys.length > namedInASentence + 1 ? keys.slice(0, namedInASentence) : keys;
    const rest = keys.length - named.length;
    return list([...named.map(nameOf), ...(rest > 0 ? [text.more(rest)] : [])]);
  };
}
