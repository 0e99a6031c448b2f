# Without the lifecycle blocks, the held-back changes appear.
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
  length = 9
}

resource "null_resource" "map_key" {
  triggers = {
    build = "two"
    later = "added"
    owner = "build"
  }

  lifecycle {
    ignore_changes = [triggers["build"], triggers["later"]]
  }
}

resource "random_pet" "all" {
  length = 3
  prefix = "two"
}
