import type { VNode } from "preact";
import { CopyButton } from "../controls/CopyButton";
import { Switch } from "../controls/Switch";
import type { Code, Language } from "../engine/protocol";
import { useKept } from "../work/storage";
import { capitalised, Problem } from "./Status";

const NAMES: Record<Language, string> = { cpp: "C++", python: "Python", rust: "Rust" };

/** The function to paste, in the language that the user last chose. */
export function Functions({ code }: { code: Code[] }): VNode | null {
  const [language, setLanguage] = useKept<Language>("language", "cpp");
  const [isShown, setShown] = useKept("code", false);
  const chosen = code.find((own) => own.language === language);
  if (!chosen) return null;
  const { text, warning } = chosen;
  return (
    <>
      <div class="row">
        <Switch
          label="Language"
          choices={code.map((own) => [own.language, NAMES[own.language]])}
          value={language}
          onChange={setLanguage}
        />
        {"Ok" in text && (
          <>
            <CopyButton
              label="Copy function"
              done="Copied"
              failed="Show the code, and copy it"
              text={() => text.Ok}
            />
            <button class="quiet" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
              {isShown ? "Hide code" : "Show code"}
            </button>
          </>
        )}
      </div>
      {"Err" in text ? (
        <Problem>{capitalised(text.Err)}</Problem>
      ) : (
        isShown && (
          <pre class="source" tabIndex={0}>
            {text.Ok}
          </pre>
        )
      )}
      {warning && <Problem>{capitalised(warning)}</Problem>}
    </>
  );
}
