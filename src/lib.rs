mod clock; mod engine; mod game; mod metrics; mod rules; mod service; mod store;
