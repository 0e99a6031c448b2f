# The tainted secret is replaced.
terraform {
  required_providers {
    vault = {
      source = "registry.terraform.io/hashicorp/vault"
    }
  }
}

provider "vault" {
  skip_child_token = true
}

resource "vault_mount" "kv" {
  path    = "tainted"
  type    = "kv"
  options = { version = "2" }
}

resource "vault_kv_secret_v2" "app" {
  mount     = vault_mount.kv.path
  name      = "app"
  data_json = "{\"pin\":\"0042\"}"

  custom_metadata {
    data = {
      owner = "api"
    }
  }
}
