import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/tokens.css";
import { createRoot } from "react-dom/client";

createRoot(document.getElementById("root")!).render(<h1>Cuewire</h1>);
