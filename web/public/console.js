// The in-page console.
