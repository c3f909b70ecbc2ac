import { render } from "preact";
import { App } from "./App";
import icon from "./icon.svg";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/code.css";
import "./styles/results.css";

// Vite would not put an icon of index.html into the file.
document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: icon }));
const root = document.getElementById("page") ?? document.body;
// A browser that saves the page also saves what was on it.
root.replaceChildren();
render(<App />, root);
