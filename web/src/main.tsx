import { render } from "preact";
import { LocationProvider } from "preact-iso/router";
import { App } from "./app";

render(
  <LocationProvider scope={/^\/(?!api\/|[\w-]+\.\w+$)/}>
    <App />
  </LocationProvider>,
  document.getElementById("app") ?? document.body,
);
