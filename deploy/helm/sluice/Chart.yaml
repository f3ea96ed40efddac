apiVersion: v2
name: sluice
description: A Unity Catalog server for Delta tables
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
