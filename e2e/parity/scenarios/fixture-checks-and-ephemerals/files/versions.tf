terraform {
  required_providers {
    fixture = { source = "example.test/pwb/fixture" }
  }
}
