import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";

const queries = new QueryClient({
  // The server is often on loopback, so ignore whether the browser is offline. Reads put load on the cluster, so turn
  // off the automatic retries and refetches.
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: "always" },
  },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
