import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Switch } from "./controls/Switch";
import { GuessScreen } from "./guess/GuessScreen";
import { useTable } from "./guess/useTable";
import icon from "./icon.svg";
import { RulesScreen } from "./rules/RulesScreen";
import { setHash } from "./work/link";
import { useKept } from "./work/storage";
import { useWork } from "./work/useWork";

type Screen = "rules" | "table";
type Theme = "system" | "light" | "dark";

const SCREENS: [Screen, string][] = [
  ["rules", "From rules"],
  ["table", "From a table"],
];

function ThemeButton(): VNode {
  const [theme, setTheme] = useKept<Theme>("theme", "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const toggle = (): void => {
    const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    setTheme(theme === other ? "system" : other);
  };
  return (
    <button class="quiet" aria-label="Switch between light and dark" onClick={toggle}>
      <svg class="mark" viewBox="0 0 16 16" aria-hidden="true">
        <path d="M13.5 9.6A6 6 0 1 1 6.4 2.5a4.8 4.8 0 0 0 7.1 7.1z" />
      </svg>
    </button>
  );
}

export function App(): VNode {
  const [screen, setScreen] = useKept<Screen>("screen", "rules");
  const goTo = (next: Screen): void => {
    // A link in the address would bring the rules back at a reload.
    setHash("");
    setScreen(next);
  };
  const work = useWork(() => setScreen("rules"));
  const table = useTable(() => goTo("table"));
  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" />
          grundy
        </h1>
        <p>Type the rules of a game, and get its formula and a proof.</p>
        <Switch label="What you have" choices={SCREENS} value={screen} onChange={goTo} />
        <ThemeButton />
      </header>
      <main>{screen === "rules" ? <RulesScreen work={work} /> : <GuessScreen table={table} />}</main>
      <footer>
        All the work is done in your browser, and nothing is sent anywhere. Save this page to use it offline.
      </footer>
    </>
  );
}
