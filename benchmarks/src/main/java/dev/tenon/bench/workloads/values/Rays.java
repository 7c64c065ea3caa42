package dev.tenon.bench.workloads.values;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Traces rays that bounce between spheres, with points, rays and hits as records. */
public final class Rays implements Workload {
  private static final int PIXELS = 200;
  private static final int BOUNCES = 3;

  private record Point(double x, double y, double z) {
    Point plus(Point other) {
      return new Point(x + other.x, y + other.y, z + other.z);
    }

    Point minus(Point other) {
      return plus(other.times(-1));
    }

    Point times(double factor) {
      return new Point(x * factor, y * factor, z * factor);
    }

    double dot(Point other) {
      return x * other.x + y * other.y + z * other.z;
    }

    Point unit() {
      return times(1 / Math.sqrt(dot(this)));
    }
  }

  private record Ray(Point origin, Point direction) {}

  private record Hit(double distance, Sphere sphere) {}

  private record Sphere(Point centre, double radius, Point colour) {
    @Nullable Hit hit(Ray ray) {
      Point offset = centre.minus(ray.origin());
      double along = offset.dot(ray.direction());
      double inside = radius * radius - offset.dot(offset) + along * along;
      return inside < 0 || along < 0 ? null : new Hit(along - Math.sqrt(inside), this);
    }
  }

  private final Sphere[] spheres = new Sphere[12];

  public Rays() {
    Random random = new Random(16);
    Arrays.setAll(
        spheres,
        i ->
            new Sphere(
                new Point(i % 4 * 2 - 3, Math.floorDiv(i, 4) * 2 - 2, 6 + random.nextDouble()),
                0.9,
                new Point(random.nextDouble(), random.nextDouble(), random.nextDouble())));
  }

  @Override
  public void run(Checksum sum) {
    for (int y = 0; y < PIXELS; y++) {
      Point row = new Point(0, 0, 0);
      for (int x = 0; x < PIXELS; x++) {
        Point direction = new Point(x - PIXELS / 2.0, y - PIXELS / 2.0, PIXELS).unit();
        row = row.plus(trace(new Ray(new Point(0, 0, 0), direction)));
      }
      sum.add(row.dot(row));
    }
  }

  private Point trace(Ray first) {
    Ray ray = first;
    Point colour = new Point(0, 0, 0);
    for (int bounce = 1; bounce <= BOUNCES; bounce++) {
      Hit hit = nearest(ray);
      if (hit == null) {
        break;
      }
      Point place = ray.origin().plus(ray.direction().times(hit.distance()));
      Point normal = place.minus(hit.sphere().centre()).unit();
      double slant = ray.direction().dot(normal);
      colour = colour.plus(hit.sphere().colour().times(-slant / bounce));
      ray = new Ray(place, ray.direction().minus(normal.times(2 * slant)));
    }
    return colour;
  }

  private @Nullable Hit nearest(Ray ray) {
    Hit nearest = null;
    for (Sphere sphere : spheres) {
      Hit hit = sphere.hit(ray);
      if (hit != null && (nearest == null || hit.distance() < nearest.distance())) {
        nearest = hit;
      }
    }
    return nearest;
  }
}
