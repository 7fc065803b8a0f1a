import { render } from "preact";
import { Pages } from "./pages.tsx";
import "./app.css";

render(<Pages />, document.body.appendChild(document.createElement("div")));
