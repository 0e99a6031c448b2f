import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { capture } from '../../scripts/setup/commands.ts';
import { motoServer, programsOf } from '../../scripts/setup/tools.ts';
import { temporaryFolder } from '../support/folders.ts';
import { startMoto } from '../support/moto.ts';
import { declare, importAndPlan, linesOf } from './repair.testing.ts';

const SETTINGS = `
  region                      = "us-east-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true`;

test('everyday AWS objects import as no change, written as a person would', async () => {
  const { env, stop } = await startMoto();
  onTestFinished(stop);
  const script = path.join(import.meta.dirname, 'aws-seed', 'seed.py');
  const seeded = await capture([path.join(programsOf(motoServer), 'python'), '-B', script], { env });
  expect(seeded.status, seeded.stderr).toBe(0);

  const folder = temporaryFolder({ 'main.tf': declare('aws', SETTINGS) });
  const judged = await importAndPlan(folder, seeded.stdout, env);

  // moto gives the NAT gateway a value that no configuration may have, so it would be replaced and stays out.
  expect(judged.imported, judged.output).toBe(seeded.stdout.trim().split('\n').length - 2);
  expect([judged.status, linesOf(judged, 'aws_nat_gateway')]).toEqual([1, []]);
  // Each of these lacks an argument that has a default and may not be empty.
  expect(judged.changes).toEqual([
    'update aws_autoscaling_group',
    'update aws_cloudwatch_log_metric_filter',
    'update aws_cognito_user_pool',
    'update aws_ec2_transit_gateway',
    'update aws_rds_cluster',
  ]);

  expect(linesOf(judged, 'aws_vpc')).toEqual(['cidr_block = "172.20.0.0/16"']);
  expect(linesOf(judged, 'aws_s3_bucket')).toContain('bucket = "shop-assets"');
  expect(linesOf(judged, 'aws_security_group').filter((line) => line === 'ingress {')).toHaveLength(3);
  expect(linesOf(judged, 'aws_autoscaling_group').join()).toContain('vpc_zone_identifier');
  expect(judged.text).not.toMatch(/ignore_changes|name_prefix|tags_all|availability_zone_id|correct-horse/);
}, 400_000);
