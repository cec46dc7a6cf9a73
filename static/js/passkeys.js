// allauth's scripts talk to the authenticator. This says why it did not work.
import { all, byId } from "./page.js";

const NO_HOST_NAME = "Passkeys need https or localhost, and a host name rather than an IP address.";
const REASONS = {
  NotAllowedError: "No passkey was used. It was cancelled, took too long, or there is none for this site.",
  InvalidStateError: "This device already holds a passkey for your account.",
  SecurityError: NO_HOST_NAME,
};

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  const reason = window.PublicKeyCredential ? REASONS[event.detail.exception.name] : NO_HOST_NAME;
  byId("passkey-problem").querySelector("span").textContent = reason ?? "The passkey did not work. Try again.";
  byId("passkey-problem").hidden = false;
});

// The script sends these itself, once it has the credential.
for (const form of all("form[data-passkey]")) form.addEventListener("submit", (event) => event.preventDefault());
