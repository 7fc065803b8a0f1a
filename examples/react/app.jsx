import { StrictMode, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import "vitrine-client/elements";

const shared = {
  server: process.env.VITRINE_URL,
  brand: "#b4410f",
  token: () => fetch("/token", { method: "POST" }).then((response) => response.text()),
};

function App() {
  const chat = useRef(null);
  const [latest, setLatest] = useState();
  return (
    <main>
      <h1>Ask about your sales</h1>
      <section>
        <h2>Assistant</h2>
        <vitrine-chat
          {...shared}
          ref={chat}
          suggestions={["Show monthly sales as a bar chart", "Make a compound interest calculator"]}
          onvitrine-widget={({ detail }) => setLatest(detail)}
        />
      </section>
      <section>
        <h2>Latest widget</h2>
        {latest ? (
          <vitrine-widget
            {...shared}
            conversation={latest.conversation}
            widget={latest.widget}
            version={latest.version}
            onvitrine-prompt={({ detail }) => chat.current.send(detail)}
          />
        ) : (
          <p>It will appear here, outside the chat.</p>
        )}
      </section>
    </main>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
