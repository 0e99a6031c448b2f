# ignore_changes on an attribute, on a map key and on all.
terraform {
  required_providers {
    null = {
      source = "registry.terraform.io/hashicorp/null"
    }
    random = {
      source = "registry.terraform.io/hashicorp/random"
    }
  }
}

resource "random_string" "attribute" {
  length = 8

  lifecycle {
    ignore_changes = [length]
  }
}

resource "null_resource" "map_key" {
  triggers = {
    build = "one"
    owner = "api"
  }

  lifecycle {
    ignore_changes = [triggers["build"], triggers["later"]]
  }
}

resource "random_pet" "all" {
  length = 2
  prefix = "one"

  lifecycle {
    ignore_changes = all
  }
}
